"""Each module here has one blueprint, for a screen or for the JSON interface. `create_app` registers them all."""
