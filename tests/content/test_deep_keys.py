import pytest

from tiltdodge import InputError
from tiltdodge.files.reading import read_toml


@pytest.mark.parametrize("part", ["a", ' "a.\\"" ', "'a'\t"])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_of_too_many_parts_is_refused_before_it_is_parsed(tmp_path, part, line):
    path = tmp_path / "deep.toml"
    path.write_text("# deep\n" + line.format(".".join([part] * 20)))
    assert read_toml(path)
    path.write_text("# deep\n" + line.format(".".join([part] * 21)))
    with pytest.raises(InputError, match="line 2: a key can have at most 20 parts"):
        read_toml(path)
