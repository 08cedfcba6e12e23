"""Every way in which a push can carry text. Each function plants some text and returns the refspecs to push."""

import base64
import bz2
import gzip
import lzma
import os
import zipfile
from compression import zstd

from support import fakes
from support.tools import need

CARRIERS = {}
FILLER = "".join(f"line {number} of ordinary text\n" for number in range(400))


def carrier(where):
    def register(plant):
        CARRIERS[plant.__name__] = (plant, where)
        return plant

    return register


def _file(name, make):
    def plant(repo, text):
        repo.commit({name: make(text)})
        return ["main"]

    CARRIERS[name] = (plant, "content")


_file("plain.txt", lambda text: f"see {text}\n")
_file("no-final-newline.txt", lambda text: text)
_file("crlf.txt", lambda text: f"first\r\nsee {text}\r\n")
_file("picture.svg", lambda text: f"<svg><desc>{text}</desc></svg>")
_file("package-lock.json", lambda text: f'{{"note": "{text}"}}')
_file("node_modules/x/vendored.min.js", lambda text: "var a=1;" * 50_000 + f'b("{text}");')
_file("nul.bin", lambda text: b"\0\1\2" + text.encode() + b"\0\xff\xfe")
_file("utf-16.txt", lambda text: f"first\nsee {text}\n".encode("utf-16"))
_file("utf-16-le.txt", lambda text: f"see {text}".encode("utf-16-le"))
_file("utf-16-be.txt", lambda text: f"see {text}".encode("utf-16-be"))
_file("utf-32.txt", lambda text: f"see {text}\n".encode("utf-32"))
_file("appended-utf-16.txt", lambda text: b"first\n" + f"see {text}\r\n".encode("utf-16-le"))
_file("appended-utf-8.txt", lambda text: "first\r\n".encode("utf-16") + f"see {text}\n".encode())
_file("base64.yaml", lambda text: b"note: " + base64.b64encode(f"see {text} here".encode()) + b"\n")
_file("base64-wrapped.txt", lambda text: base64.encodebytes(f"{'words ' * 17}{text} and more".encode()))
_file("base64-twice.txt", lambda text: base64.b64encode(base64.urlsafe_b64encode(f"see {text}?>".encode())))
_file("deflated.zip", lambda text: fakes.zip_of({"a/b.txt": f"{FILLER}see {text}\n"}))
_file("app.pyz", lambda text: b"#!/usr/bin/env python3\n" + fakes.zip_of({"b.txt": f"{FILLER}see {text}\n"}))
_file("stored.jar", lambda text: fakes.zip_of({"b.txt": f"see {text}\n"}, zipfile.ZIP_STORED))
_file("bundle.tar", lambda text: fakes.tar_of({"b.txt": f"see {text}\n"}))
_file("bundle.tar.gz", lambda text: fakes.tar_of({"b.txt": f"see {text}\n"}, "gz"))
_file("log.gz", lambda text: gzip.compress(f"{FILLER}{text}\n".encode()))
_file("log.bz2", lambda text: bz2.compress(f"{FILLER}{text}\n".encode()))
_file("log.xz", lambda text: lzma.compress(f"{FILLER}{text}\n".encode()))
_file("log.zst", lambda text: zstd.compress(f"{FILLER}{text}\n".encode()))
_file("nested.dat", lambda text: fakes.zip_of({"in.tgz": fakes.tar_of({"b.txt": f"{FILLER}{text}\n"}, "gz")}))


@carrier("content")
def added_then_removed(repo, text):
    repo.commit({"notes.txt": f"see {text}\n"})
    repo.commit({"notes.txt": None})
    return ["main"]


@carrier("content")
def middle_of_a_long_file(repo, text):
    repo.commit({"long.txt": FILLER})
    repo.commit({"long.txt": FILLER.replace("line 217 of", f"line 217 {text} of")})
    return ["main"]


@carrier("content")
def second_ref(repo, text):
    repo.commit({"a.txt": "fine\n"})
    repo.git("switch", "-qc", "second")
    repo.commit({"b.txt": f"see {text}\n"})
    return ["main", "second"]


@carrier("content")
def merge_resolution(repo, text):
    repo.git("switch", "-qc", "side")
    repo.commit({"side.txt": "side\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"main.txt": "main\n"})
    repo.git("merge", "-q", "--no-commit", "side")
    repo.commit({"side.txt": f"side\nsee {text}\n"}, "Merge")
    return ["main"]


@carrier("content")
def hidden_from_diff(repo, text):
    repo.git("config", "diff.blank.textconv", "true")
    repo.commit({".gitattributes": "a.txt -diff\nb.txt diff=blank\n", "a.txt": f"{text}\n", "b.txt": f"{text}\n"})
    return ["main"]


@carrier("content")
def replaced_commit(repo, text):
    leaking = repo.commit({"a.txt": f"see {text}\n"})
    repo.git("replace", leaking, repo.git("commit-tree", "HEAD~^{tree}", "-p", "HEAD~", "-m", "Clean"))
    return ["main"]


@carrier("content")
def grafted_away(repo, text):
    base = repo.git("rev-parse", "HEAD")
    repo.commit({"a.txt": f"see {text}\n"})
    repo.git("replace", "--graft", repo.commit({"a.txt": None}), base)
    return ["main"]


@carrier("content")
def symlink_target(repo, text):
    os.symlink(f"/srv/{text}/data", repo.path / "link")
    repo.commit()
    return ["main"]


@carrier("content")
def note(repo, text):
    repo.git("notes", "add", "-m", f"see {text}")
    return ["refs/notes/commits"]


@carrier("content")
def tag_on_a_blob(repo, text):
    repo.git("tag", "blob", repo.git("hash-object", "-w", "--stdin", stdin=f"see {text}\n"))
    return ["blob"]


@carrier("content")
def tag_on_a_tree(repo, text):
    repo.stage({"deep/a.txt": f"see {text}\n"})
    repo.git("tag", "-m", "A tree", "tree", repo.git("write-tree"))
    return ["tree"]


@carrier("content")
def lfs_content(repo, text):
    repo.sandbox.env["PATH"] += f":{need('git-lfs').parent}"
    repo.git("lfs", "install", "--local", "--skip-repo")
    repo.commit({".gitattributes": "*.csv filter=lfs\n", "big.csv": f"see {text}\n"})
    assert text not in repo.git("show", "HEAD:big.csv")
    return ["main"]


@carrier("path")
def file_name(repo, text):
    repo.commit({f"docs/{text}.md": "fine\n"})
    return ["main"]


@carrier("path")
def directory_name(repo, text):
    repo.git("mv", "README.md", (repo.path / text).mkdir() or text)
    repo.commit()
    return ["main"]


@carrier("path")
def name_in_an_archive(repo, text):
    repo.commit({"a.tgz": fakes.tar_of({f"{text}/a.txt": "fine\n"}, "gz")})
    return ["main"]


@carrier("path")
def submodule_path(repo, text):
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{text}")
    repo.git("commit", "-q", "--no-verify", "-m", "Add a submodule")
    return ["main"]


@carrier("message")
def commit_message(repo, text):
    repo.commit(message=f"Fix it\n\nSee {text}.")
    return ["main"]


@carrier("tag")
def tag_message(repo, text):
    repo.git("tag", "-m", f"See {text}", "v1")
    return ["v1"]


@carrier("tag")
def tag_under_a_tag(repo, text):
    repo.git("tag", "-m", f"See {text}", "inner")
    repo.git("tag", "-m", "Outer", "outer", "inner")
    repo.git("tag", "-d", "inner")
    return ["outer"]


@carrier("identity")
def author(repo, text):
    repo.commit(env={"GIT_AUTHOR_NAME": text})
    return ["main"]


@carrier("identity")
def committer(repo, text):
    repo.commit(env={"GIT_COMMITTER_EMAIL": f"{text}@example.com"})
    return ["main"]


@carrier("identity")
def tagger(repo, text):
    repo.git("tag", "-m", "Release", "v1", env={"GIT_COMMITTER_NAME": text})
    return ["v1"]


@carrier("ref")
def branch_name(repo, text):
    repo.git("branch", f"fix/{text}")
    return [f"fix/{text}"]


@carrier("ref")
def lightweight_tag_name(repo, text):
    repo.git("tag", text)
    return [text]
