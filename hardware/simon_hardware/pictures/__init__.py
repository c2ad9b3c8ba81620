"""The guides' pictures of the board, the case and the arcade box."""
