"""Walking a *download*: the folder or zip that holds what a whole class has handed in.

Homework and Test my code both begin with `read_download`, in `students.py`. Nothing here writes to
the disk: a zip's files are unpacked in memory, and only when they are read.

    tree.py      lists the files in a folder or a zip, under limits
    sites.py     reads the names that Moodle and Canvas give to files
    plain.py     finds the students in a folder that no course site has laid out
    students.py  gathers each student's files into one submission
"""
