"""What scholars count in a book: its chapters, its characters, and who meets and speaks to whom."""
