"""The probit model whose latent taste is a Gaussian Markov random field."""
