"""Settings for plain RQ workers, beside the deployment examples."""
