from wordgrid.cli import main

main()
