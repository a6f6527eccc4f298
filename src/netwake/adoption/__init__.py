"""Who adopts a product, given attributes and the network."""
