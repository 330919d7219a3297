"""First-edition Palladium mecha combat, which the other sets fall back on."""
