"""The class server: asyncssh lets learners in, and each plays in a process of their own."""
