"""Random boards, made to order."""
