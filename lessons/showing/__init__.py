"""What a step shows and says: views, their controls, and figures and prose."""
