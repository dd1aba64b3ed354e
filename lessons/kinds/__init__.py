"""Step kinds: pure state machines that say which moves exist and what wins."""
