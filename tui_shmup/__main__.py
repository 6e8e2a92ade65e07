from tui_shmup.cli import main

main(prog_name="tui-shmup")
