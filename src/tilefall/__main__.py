from tilefall.cli import main

main()
