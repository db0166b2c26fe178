"""The genome, its mask and the resolver."""
