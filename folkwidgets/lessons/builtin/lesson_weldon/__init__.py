"""Are real dice fair?"""
