"""Claims, leases, dispatch and the sweeper."""
