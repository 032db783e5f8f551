import sys

from carioca_server.cli import main

if __name__ == "__main__":
    sys.exit(main())
