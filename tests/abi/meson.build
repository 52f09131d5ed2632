# The recorded ABI.
