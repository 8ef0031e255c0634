"""A classifier of what each sum of money was for, and of how it counts towards a total."""
