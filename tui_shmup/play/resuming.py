"""Making a run out of its stream again, from the content and under the rules that it began with."""

from functools import cache

from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level import Level
from tui_shmup.game.modes import CAMPAIGN
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.recordings.stream import STREAM_NAME, RunStream
from tui_shmup.game.setup import check_setup
from tui_shmup.play.modes.catalogue import LazyStages, RunContent
from tui_shmup.play.modes.runs import CampaignRun, Choices, Run, daily_heading


def restore_run(stream: RunStream) -> tuple[Run, Stage]:
    """Return the run, and the recording of the stage that it is in, for a `CatchUp`. Raises ContentError."""
    header, records = stream.header, stream.records()

    @cache
    def load(index: int) -> Level:
        if index < len(records):  # as the run's replay will load it
            return level_from_files(records[index].main_file, records[index].files)
        return level_from_files(header.stages[index], header.files)

    stages = [Stage(index + 1, record, load(index)) for index, record in enumerate(records)]
    *won, present = stages
    try:
        for stage in stages:
            check_setup(stage.level, stage.record.setup)
    except ValueError as error:
        raise ContentError(STREAM_NAME, None, f"it is damaged: {error}") from None
    setup = present.record.setup
    choices = Choices(seed=setup.seed, difficulty=setup.difficulty, ship=next(iter(setup.ships), None))
    run: Run
    if header.board.mode != CAMPAIGN or setup.carry is None:
        run = Run(present.level, choices, header.board, daily_heading(header.board))
    else:
        run = CampaignRun(
            LazyStages(len(header.stages), load, lambda: RunContent(header.stages, header.files)), choices
        )
        run.restore(won, header.rules, setup.carry)
        run.board = header.board
        run.opens_practice = header.board.is_current
    run.id = header.run_id
    run.saved_pieces = stream.length
    return run, present
