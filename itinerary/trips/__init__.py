"""What a trip is, and the rules over it. No I/O."""
