"""The rules language: its syntax, checks, lowering to the kernel, and sentences."""
