"""decisis taxonomy adopt"""

from decisis.cli import options
from decisis.cli.render.terminal import say
from decisis.cli.taxonomy.options import File
from decisis.models import load_subject_model
from decisis.subjects.taxonomy.file import read_taxonomy


def taxonomy_adopt(file: File, model: options.ModelPath, output: options.ModelOutput) -> None:
    """Make a trained model answer with renamed and merged labels, without training it again."""
    taxonomy, loaded = read_taxonomy(file), load_subject_model(model)
    loaded.adopt(taxonomy).save(output)
    for old, new in loaded.names_.items():
        if not taxonomy.find(new):
            say(f'{old} is not in {file}, and stays. To merge it, list it under "formerly".')
        elif new != old:
            say(f"{old} is now {new}.")
    say(f"Saved to {output}. New labels and rules take effect when you train again.")
