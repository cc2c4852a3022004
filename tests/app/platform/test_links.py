import pytest

from app.platform.links import hidden_links


@pytest.mark.parametrize(
    ("html", "text", "links"),
    [
        ("<A HREF='mailto:ana@x.example'>Ana</A>", "Ana", ("mailto:ana@x.example",)),
        ('<a href="mailto:ana@x.example">ana@x.example</a>', "ask ana@x.example.", ()),
        ('<a href="https://x.example/">x.example</a>', "see (x.example)", ()),
        ('<a href="//x.example/?key=1">x.example</a>', "x.example", ("//x.example/?key=1",)),
        ("<a href=/a>1</a><a href=/a>2</a><a href=#top>3</a><a href>4", "1234", ("/a",)),
        ('<link href="file:///C:/Users/ana/clip.xml">hi', "hi", ()),
        ("<![odd]><![if !lists]><a href=/a>1</a><![endif]>", "1", ("/a",)),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_only_targets_that_the_text_hides_are_links(html, text, links, encoding):
    assert hidden_links(html.encode(encoding), text) == links
