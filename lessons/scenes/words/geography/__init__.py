"""Position and distance among real places, before there are any words."""
