import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gate.core.visibility.address import parse
from support.fakes import noise

words = st.from_regex(r"[a-z0-9][a-z0-9_-]{0,8}", fullmatch=True)
hosts = st.one_of(words.map("{}.example".format), st.sampled_from(["192.0.2.7", "[2001:db8::1]"]))
paths = st.lists(words, min_size=1, max_size=3).map("/".join)
odd_ports = st.integers(1024, 9000)
PASSWORD = noise(16)
FORMS = [
    "https://{host}/{path}",
    "http://{host}/{path}",
    "https://{host}:443/{path}",
    "http://{host}:80//{path}",
    "https://me:{password}@{host}/{path}",
    "https://me@example.com:{password}@{host}/{path}",
    "https://{host}/other/../{path}",
    "git://{host}/{path}",
    "ssh://{host}/{path}",
    "ssh://git@{host}:22/{path}",
    "ssh://git@{host}:2222/{path}",
    "git+ssh://git@{host}/~/{path}",
    "git@{host}:{path}",
    "{host}:/{path}",
]


@st.composite
def spellings(draw, host, path):
    url = draw(st.sampled_from(FORMS)).format(host=host, path=path, password=PASSWORD)
    url += draw(st.sampled_from(["", "/", ".git", ".git/", "/.git"]))
    return draw(st.sampled_from([str, str.upper, str.title]))(url)


@given(hosts, paths, st.data())
def test_all_spellings_agree(host, path, data):
    one, other = (parse(data.draw(spellings(host, path))) for _ in range(2))
    assert one.key == other.key == f"{host}/{path}"
    assert one.reaches([other])


@given(st.lists(st.tuples(hosts, paths), min_size=2, max_size=2, unique=True), st.data())
def test_different_repositories_never_agree(places, data):
    one, other = (parse(data.draw(spellings(*place))) for place in places)
    assert one.key != other.key
    assert not one.reaches([other])


@given(hosts, paths, st.lists(odd_ports, min_size=4, max_size=4, unique=True))
def test_two_servers_on_one_host_stay_apart(host, path, ports):
    web, other_web = (parse(f"https://{host}:{port}/{path}") for port in ports[:2])
    ssh, other_ssh = (parse(f"ssh://git@{host}:{port}/{path}") for port in ports[2:])
    assert web.reaches([web, ssh]) and ssh.reaches([web, ssh]) and ssh.reaches([web])
    for stranger in (other_web, other_ssh, parse(f"https://{host}/{path}")):
        assert not stranger.reaches([web, ssh])
    assert web.key != other_web.key


@example("file:///a%00b")
@example("\ud800")
@example("\udcff")
@given(st.text(st.characters(exclude_characters="\0")) | st.text("a1:/@[].%?#"))
def test_any_text_has_a_key(url):
    assert parse(url, "/nowhere").key


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("ssh://git@ssh.github.com:443/Team/App.git", "github.com/team/app"),
        ("ssh://git@altssh.gitlab.com:443/a/b/c", "gitlab.com/a/b/c"),
        ("https://www.github.com./team/%61pp", "github.com/team/app"),
        ("git@ssh.dev.azure.com:v3/org/My%20Project/app", "dev.azure.com/org/my project/app"),
        ("https://org@dev.azure.com/org/My%20Project/_git/app", "dev.azure.com/org/my project/app"),
        ("[git@git.example:2222]:team/app", "git.example/team/app"),
        ("https://public.example#@private.example/team/app", "public.example/."),
        ("https://private.example@public.example/team/app", "public.example/team/app"),
    ],
)
def test_special_spellings(url, key):
    assert parse(url).key == key


@pytest.mark.parametrize(
    "url",
    [
        "https://{}@git.example/a",
        "https://git.example/a?private_token={}",
        "https://me:{}/x@git.example/a",
        "https://me:{}#x@git.example/a",
        "me:{}@git.example:a",
        "hg::https://me:{}@git.example/a",
        "ext::connect --token {}",
        "s3://me:{}@bucket/a",
    ],
)
def test_a_key_holds_no_credential(url):
    address = parse(url.format(PASSWORD))
    assert PASSWORD.lower() not in repr(address).lower()
    assert address.transport != "local"


def test_local_spellings_agree(sandbox):
    bare, work = sandbox.repo("Bare one.git", "--bare").path, sandbox.repo("work").path
    (sandbox.root / "link").symlink_to(bare)
    for url in (f"{bare}/", str(bare)[:-4], bare.as_uri(), f"file://localhost{bare}", "../link", "../Bare one"):
        assert parse(url, str(work)) == (str(bare), "local", 0)
    assert parse(f"{work}/.git") == parse(".", str(work))
    assert parse("./a:b", str(work)).transport == "local"
