"""Our own rules for leaving a fight, and for driving through one."""
