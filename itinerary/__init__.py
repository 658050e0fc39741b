"""From twelve answers to a trip that an agent can send."""
