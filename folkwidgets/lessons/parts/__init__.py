"""What a lesson's steps are made of."""
