"""Released names of `config.network` that the site no longer uses."""

SIOCGIFADDR = 0x8915  # Linux's ioctl for an interface's address
