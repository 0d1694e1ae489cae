"""What the record is about: subjects, their facts and timelines, and who watches them."""
