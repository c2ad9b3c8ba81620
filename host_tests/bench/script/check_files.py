import os

from outcomes import outcome


def write(path, data, mode="w"):
    with open(path, mode) as file:
        return file.write(data)


def read(path, mode="r"):
    with open(path, mode) as file:
        return file.read()


def check_contents(say):
    say(write("text", "é\r\nb"), write("text", b"c\n", "a"), read("text", "rb"))
    with open("text") as file:
        say(len(file.read(2)), file.tell(), list(file))
    with open("text", "r+b") as file:
        buffer = bytearray(4)
        say(file.seek(-3, 2), file.readinto(buffer), buffer, file.readinto(buffer), file.read(1))
        say(file.seek(0), file.write("AB"), file.seek(1, 1), file.readinto(buffer, 1), buffer)
    say(read("text", "rb"), write("text", b"\xff", "wb"), outcome(read, "text"))
    say(write("text", ""), read("text", "rb"), outcome(open, "text", "x"), outcome(open, "none"))
    os.remove("text")


def check_flushing(say):
    write("kept", "old")
    file = open("kept", "w")  # noqa: SIM115
    file.write("new")
    say(read("kept"), file.flush(), read("kept"), file.close(), outcome(file.write, "more"))
    with open(file="kept", mode="w") as file:
        file.write("closed twice")
        file.close()
    say(read("kept"))
    os.remove("kept")


def check_folders(say):
    os.mkdir("/a")
    os.mkdir("a/b")
    write("/a/z.txt", "12345")
    say(os.listdir("a"), list(os.ilistdir("/a/")), os.stat("a/z.txt")[:7], os.stat("/a")[0])
    os.chdir("a/b")
    say(os.getcwd(), read("../z.txt"), os.listdir(), os.listdir(".."))
    os.chdir("/")
    os.rename("a/z.txt", "a/b/y.txt")
    say(os.listdir("a"), os.listdir("a/b"), os.stat("/")[0])
    for function, path in (
        (os.mkdir, "a"),
        (os.mkdir, "none/c"),
        (os.rmdir, "a"),
        (os.remove, "none"),
        (os.stat, "none"),
        (os.chdir, "none"),
        (os.listdir, "none"),
        (os.listdir, "a/b/y.txt"),
        (os.ilistdir, "none"),
        (open, "a"),
    ):
        say(path, outcome(function, path))
    say(outcome(write, "none/c", ""), outcome(os.rename, "none", "c"))
    for path in ("a/b/y.txt", "a/b", "a"):
        os.remove(path)
    say("a" in os.listdir(), hasattr(os, "path"), hasattr(os, "replace"), len(os.urandom(3)))
    say(os.uname().machine)


def check_the_words_of_an_error(say):
    try:
        os.stat("none")
    except OSError as error:
        say(error)
