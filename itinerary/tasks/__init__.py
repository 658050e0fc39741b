"""What loopback and RQ call."""
