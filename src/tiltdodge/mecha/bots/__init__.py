"""Standing orders and bots: the choices of units that no person is deciding for."""
