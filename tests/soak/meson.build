# The examples, played for hours.
