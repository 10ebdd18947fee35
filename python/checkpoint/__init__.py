"""Checks what an AI agent did, not what it says."""
