"""Learning backwards: back-propagation through three layers, on five students."""
