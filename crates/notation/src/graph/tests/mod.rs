mod formats;

use super::*;

fn file(text: &str, header: Header) -> Result<Graph> {
    Graph::from_file("g", text, header, &Budget::default())
}

fn edges(graph: &Graph) -> String {
    let edges = graph.edges().iter().enumerate().map(|(index, &[from, to])| {
        let label = graph.label(index).map(|it| format!(":{it}")).unwrap_or_default();
        format!("{}>{}{label}", graph.name(from), graph.name(to))
    });
    Vec::from_iter(edges).join("|")
}

#[track_caller]
fn reads(text: &str, expected: &str) -> Graph {
    let graph = file(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(edges(&graph), expected, "{text:?}");
    assert!((0..graph.vertex_count() as Vertex).all(|it| graph.find(graph.name(it)) == Some(it)));
    graph
}

#[test]
fn an_edge_list_may_be_written_in_many_ways() {
    for text in [
        "1 2\n2 3\n3 4",
        "4 3\n1 2\n2 3\n3 4\n",
        "4\n1 2\n2 3\n3 4\n",
        "3\n1 2\n2 3\n3 4\n",
        "4 3 1\n1 2\n2 3\n3 4\n",
        "\u{feff}1\t2\r\n\r\n 2 \t 3 \r\n3\u{a0}4\r\n\u{1a}",
        "1,2,\r2, 3,\r,,\r3 ,4,",
        "sep=;\nSource;Target\n1;2\n2;3\n3;4",
        "target,id,source\n2,a,1\n3,b,2\n4,c,3",
        "My edges\n\nfrom,to\n1,2\n2,3\n3,4",
        "left right\n1 2\n2 3\n3 4",
        "# a comment\n% another\n1 2 # here\n// and\n2 3 // here\n3 4",
        "\"1\",\"2\"\n'2','3'\n“3”,“4”",
        "１，２\n２，３\n３，４",
        "[1, 2],\n(2, 3)\n[3,4]",
        "1 -> 2\n2->3;\n3 → 4",
        "1-2\n2 -- 3\n3 - 4",
        "1 2 {}\n2 3 {'weight': 2}\n3 4 {}",
        ",1,2\n,2,3\n,3,4",
        "digraph { 1 -> 2 -> 3; \"3\" -> 4 }",
    ] {
        let graph = reads(text, "1>2|2>3|3>4");
        assert_eq!(Vec::from_iter(graph.names.all()), ["1", "2", "3", "4"], "{text:?}");
    }
}

#[test]
fn names_stay_as_they_are() {
    reads("New York,Boston\nBoston,\"Paris, TX\"", "New York>Boston|Boston>Paris, TX");
    reads("a b\tC#\nC#\tO'Hara", "a b>C#|C#>O'Hara");
    reads("01 1\n1 -1\nx-y A\nA a", "01>1|1>-1|x-y>A|A>a");
    reads("\"say \"\"hi\"\"\" 甲\ngraph edge", "say \"hi\">甲|graph>edge");
    reads("graph a\na a\ngraph a", "graph>a|a>a|graph>a");
}

#[test]
fn a_long_list_keeps_every_name_apart() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut name = |line: usize| match random.u32(..2000) {
        0 => format!("0{}", random.usize(..9)),
        1 => random.u32(..).to_string(),
        _ => random.usize(..=line).to_string(),
    };
    let lines = Vec::from_iter((0..5000).map(|line| format!("{}>{}", name(line), name(line))));
    let graph = reads(&lines.join("\n").replace('>', " "), &lines.join("|"));
    let names =
        std::collections::HashSet::<&str>::from_iter(lines.iter().flat_map(|it| it.split('>')));
    assert_eq!(graph.vertex_count(), names.len());
}

#[test]
fn a_file_keeps_to_its_separator() {
    reads("a,b\n&lt;c&gt;d,b", "a>b|&lt;c&gt;d>b");
    reads("a;b;1,5\nb;c, d;2", "a>b:1,5|b>c, d:2");
}

#[test]
fn names_that_look_alike_are_noted() {
    for text in ["Ann b\nb ANN", "ann b\nb Ann", "007 b\nb 7"] {
        assert!(
            file(text, Some(false)).unwrap().notes()[0].to_string().contains("two vertices"),
            "{text:?}"
        );
    }
    let graph = file("1.0,Bob\nBob,10.0", None).unwrap();
    assert!(graph.notes().is_empty());
    assert_eq!(["1", "bob", "10"].map(|it| graph.vertex(it).unwrap()), [0, 1, 2]);
}

#[test]
fn an_edge_may_have_a_label() {
    reads("a b red\nb c blue", "a>b:red|b>c:blue");
    reads("a,b,\nb,c,blue\nc,d", "a>b|b>c:blue|c>d");
    reads("3 2\n1 2 7\n2 3 8", "1>2:7|2>3:8");
    reads("from,to,weight,colour\na,b,1,red", "a>b:red");
    reads(
        "graph { a -- b [label=l]; edge [color=red] b -- c; c -- d [color=\"blue\"] }",
        "a>b:l|b>c:red|c>d:blue",
    );
    let inline = Graph::from_word("a-b-c:l, c->d", &Budget::default()).unwrap().unwrap();
    assert_eq!((&*edges(&inline), inline.word()), ("a>b:l|b>c:l|c>d", "a-b-c:l,c-d"));
}

#[test]
fn a_doubtful_first_line_is_explained_and_can_be_overruled() {
    for (text, as_read, advice, overruled) in [
        ("3 2\n1 2\n2 3", "1>2|2>3", "header: no", "3>2|1>2|2>3"),
        ("3 5\n1 2\n2 3", "3>5|1>2|2>3", "header: yes", "1>2|2>3"),
        ("1 2\n2 3\n3 1", "1>2|2>3|3>1", "header: yes", "2>3|3>1"),
        ("from to\na b", "a>b", "header: no", "from>to|a>b"),
        ("u v\nv w", "u>v|v>w", "header: yes", "v>w"),
        ("giver taker\nann bob", "giver>taker|ann>bob", "header: yes", "ann>bob"),
    ] {
        let graph = reads(text, as_read);
        assert!(
            matches!(graph.notes(), [note] if ["line 1", advice].iter().all(|it| note.to_string().contains(it))),
            "{text:?}"
        );
        assert_eq!(edges(&file(text, Some(advice.ends_with("yes"))).unwrap()), overruled);
    }
    assert!(reads("a b\nb c", "a>b|b>c").notes().is_empty());
    assert!(reads("a b", "a>b").notes().is_empty());
}

#[test]
fn a_header_gives_the_vertices_without_edges() {
    for (text, names) in [
        ("4 1\n3 2", "1234"),
        ("4 1\n2 0", "0123"),
        ("2 0", "12"),
        ("4 1\na b", "ab"),
        ("4 1\n7 8", "78"),
    ] {
        let graph = file(text, None).unwrap();
        assert_eq!(String::from_iter(graph.listed().into_iter().map(|it| graph.name(it))), names);
    }
}

#[test]
fn dot_has_subgraphs_ports_and_comments() {
    let text = "/* c */ Strict DiGraph \"G\" { rankdir=LR; node [shape=box]\n# c\n x [label=<<b>x</b>>];
        a:n -> {b; c} -> \"d\" + \"e\" [weight=2][style=bold] // c\n a -> b; subgraph s { -1 -> \"q\\\"\" } }";
    let graph = reads(text, "a>b|a>c|b>de|c>de|-1>q\"");
    assert_eq!((graph.find("x"), graph.direction()), (Some(0), Some(Direction::Directed)));
    assert_eq!(reads("strict graph{a--b--a}", "a>b").direction(), Some(Direction::Undirected));
    assert_eq!(reads("a b", "a>b").direction(), None);
}

#[test]
fn a_bad_line_is_named() {
    let deep = format!("graph {}", "{".repeat(100_000));
    for (text, phrase) in [
        ("a b\n\nc\nd e", "line 3"),
        ("a b\nc", "line 2"),
        ("lonely\na b\nb c", "line 1"),
        ("1 2\r\n2 3\r\n3 4 5", "line 3"),
        ("1 2 3\n2 3 4\n3 4", "line 3"),
        ("a,b\nb,c\nc,,d", "line 3"),
        ("a,b\n1 2, 2 3", "line 2"),
        ("a,b\nNew York,a\nLos Angeles,", "line 3"),
        ("a b\n\"b c", "line 2: a quote"),
        ("a b\nb \0", "line 2"),
        ("0 1 0 1\n1 0 1 0", "line 2"),
        ("# nothing", "no edge"),
        ("99999999999 1\n1 2", "header: no"),
        ("digraph {\n a -> b\n b -- c }", "line 3"),
        ("digraph {\n a -> \n}", "line 3"),
        ("graph {\n a -- b", "the end of the file"),
        ("graph { a } graph { b }", "only one graph"),
        (&deep, "deep"),
    ] {
        let error = file(text, None).err().unwrap_or_else(|| panic!("{text:?} was read"));
        assert!(error.to_string().contains(phrase), "{text:?}: {error}");
    }
}

#[test]
fn any_text_is_read_or_refused_and_its_names_read_back() {
    let pieces = [
        "a",
        "A",
        "1",
        "2",
        "0",
        " ",
        " ",
        "\n",
        "\n",
        ",",
        ";",
        "\t",
        "\"",
        "'",
        "-",
        "->",
        "--",
        "#",
        "{",
        "}",
        "[",
        "]",
        "é",
        "+",
        "empty",
        "from",
        "to",
        "=",
        "\\",
        "<",
        ">",
        "(",
        ")",
        "{}",
        "<-",
        "↔",
        "p e 2 1\n",
        "# GMT \n",
    ];
    let (mut random, budget, mut read) = (fastrand::Rng::with_seed(1), Budget::default(), 0);
    for round in 0..30_000 {
        let body = String::from_iter(
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]),
        );
        let text = if round % 4 == 0 { format!("digraph {{{body}}}") } else { body };
        let _ = Graph::from_word(&text, &budget);
        let Ok(graph) = file(&text, [None, Some(true), Some(false)][round % 3]) else { continue };
        let all = graph.listed();
        for vertices in [&all[..], &all[..all.len().min(1)], &[]] {
            let words = graph.write_position("game", vertices);
            let words = Vec::from_iter(words[2..].iter().map(String::as_str));
            assert_eq!(graph.read_vertices(&words, &budget).unwrap(), vertices, "{text:?}");
        }
        for &edge in graph.edges() {
            assert_eq!(graph.read_edges(&graph.write_edge(edge)).unwrap(), [edge], "{text:?}");
        }
        read += 1;
    }
    assert!(read > 1000);
}
