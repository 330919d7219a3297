"""The one map component, for both games, the editor and the simulator."""
