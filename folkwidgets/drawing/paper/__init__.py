"""What a printed page is written with. A game's sheets, a lesson's diagrams and printing/ all use it."""
