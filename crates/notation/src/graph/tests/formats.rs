//! What other programs write, and what only looks like an edge list.

use super::*;

#[track_caller]
fn refuses(text: &str, phrases: &[&str]) {
    let error = match file(text, None) {
        Ok(graph) => panic!("{text:?} was read as {}", edges(&graph)),
        Err(error) => error.to_string(),
    };
    assert!(phrases.iter().all(|it| error.contains(it)), "{text:?}: {error}");
}

#[test]
fn the_tables_of_pandas_and_r_are_read() {
    for text in [
        ",u,v\n0,5,7\n1,7,9",
        ",0,1\n0,5,7\n1,7,9",
        ",giver,taker\n3,5,7\n8,7,9",
        "\tu\tv\n0\t5\t7\n1\t7\t9",
        " 0 1\n0 5 7\n1 7 9",
        "   u  v\n0  5  7\n1  7  9",
        "Unnamed: 0,giver,taker\n0,5,7\n1,7,9",
        "id,node1,node2\n4,5,7\n2,7,9",
        "to_city,from_city\n7,5\n9,7",
        "weight,giver,taker\n1,5,7\n1,7,9",
        "\"\",\"V1\",\"V2\"\n\"1\",5,7\n\"2\",7,9",
        "\"\";\"from\";\"to\"\n\"1\";5;7\n\"2\";7;9",
        "\"giver\" \"taker\"\n\"4\" 5 7\n\"9\" 7 9",
        "from to\n1 5 7\n2 7 9",
        "My graph\n,u,v\n0,5,7\n1,7,9",
    ] {
        reads(text, "5>7|7>9");
    }
    for text in [
        "0,1\nann,bob\nbob,cy",
        "i,j\nann,bob\nbob,cy",
        "0,ann,bob\n1,bob,cy",
        "id,giver,taker\n4,ann,bob\n2,bob,cy",
        "\"V1\",\"V2\"\n\"ann\",\"bob\"\n\"bob\",\"cy\"",
        "\"1\" \"ann\" \"bob\"\n\"2\" \"bob\" \"cy\"",
    ] {
        reads(text, "ann>bob|bob>cy");
    }
    reads(",giver,taker,color\n0,a,b,red", "a>b:red");
    reads("giver,taker,amount\na,b,3\nb,c,4", "a>b:3|b>c:4");
    reads("\tu\tv\tweight\n0\ta\tb\t\n1\tb\tc\t2", "a>b|b>c:2");
    reads("V1,V2\nvic,val", "vic>val");
    reads(",0,1\n0,0,1\n1,1,2", "0>1|1>2");
}

#[test]
fn edges_are_not_taken_for_headings_or_row_names() {
    reads("0,1\n1,2", "0>1|1>2");
    reads("v1,v2\nv3,v4", "v1>v2|v3>v4");
    reads("node1 node2\nnode3 node4", "node1>node2|node3>node4");
    reads("1,2,5\n2,3,7\n3,1,1", "1>2:5|2>3:7|3>1:1");
    reads("1 2 5\n2 4 1\n3 4 2", "1>2:5|2>4:1|3>4:2");
    reads("cost a red\na b blue", "cost>a:red|a>b:blue");
    reads("index,a,red\na,b,blue", "index>a:red|a>b:blue");
    reads("🙂,a,red\nb,c,blue", "🙂>a:red|b>c:blue");
    reads("3 2 {}\n1 2 {}\n2 3 {}", "3>2|1>2|2>3");
    reads("3 -> 2\n1 -> 2\n2 -> 3", "3>2|1>2|2>3");
    reads("a -> b\n1 -> 2", "a>b|1>2");
    reads("s,source\nsource,target", "s>source|source>target");
}

#[test]
fn a_table_that_could_be_read_in_two_ways_is_refused() {
    refuses("0,1\n0,1\n1,2", &["line 1", "header: yes"]);
    refuses("0,0,1\n1,0,3\n2,1,2", &["line 1", "`index,source,target`"]);
    refuses("\"1\" 2 3\n\"2\" 3 4", &["line 1", "name the rows"]);
    refuses("id,giver,taker\n7,1,2\n9,2,3", &["line 1", "name the rows"]);
    refuses("from to\n1 2 5\n2 3 7", &["line 1", "a field fewer"]);
    refuses(",w,x,y,z\n0,1,2,3,4", &["line 1", "`source` and `target`"]);
    refuses(",a,b\na,0,1\nb,0,0", &["line 1", "adjacency matrix"]);
    refuses("0 1 0\n0 0 1\n0 0 0", &["line 1", "adjacency matrix"]);
    refuses("from,to\na,b\nfrom,to\nb,c", &["line 3", "headings"]);
    refuses("\"from\",\"to\"\n\"a\",NA", &["line 2", "missing value"]);
    refuses("u\tv\tweight\na\t\t3", &["line 2"]);
    refuses("\tu\tv\tweight\n0\t\tb\t3", &["line 2"]);
    refuses(",target,weight\n0,1,5", &["line 1", "`source` and `target`"]);
    refuses("source,target\n", &["line 1", "headings"]);
    refuses("My graph\na,b\nb,c", &["line 1", "header: yes"]);
    refuses("from,to\na,-", &["line 2", "`-`"]);
    refuses("u,v\n0,1.0\n1,2.0", &["`1` and `1.0`"]);
}

#[test]
fn the_files_of_networkx_are_read() {
    for text in ["(0, 0) (1, 0) {}", "(0, 0) (1, 0)", "(0, 0),(1, 0),{}", "((0, 0), (1, 0))"] {
        reads(text, "(0, 0)>(1, 0)");
    }
    reads("g a {'weight': 2, 'color': 'blue'}\na b {}", "g>a:blue|a>b");
    reads("g,a,{'weight': 2, 'color': 'red'}", "g>a:red");
    let opening = "#make.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n";
    let graph = reads(&format!("{opening}0 1 2\n1 2\n2\n3"), "0>1|0>2|1>2");
    assert_eq!(graph.vertex_count(), 4);
    reads(&format!("{opening}(0, 0) (0, 1)\n(0, 1)"), "(0, 0)>(0, 1)");
    refuses(&format!("{opening}a New York\nNew York"), &["line 4", "`York`"]);
    refuses(&format!("{opening}0 1\n1 {{}}\n1 0"), &["line 5", "multiline"]);
    refuses("a New York {}", &["line 1", "quotes"]);
}

#[test]
fn an_arrow_has_any_length_and_direction() {
    for arrow in ["->", "-->", "---->", "=>", "==>", "->>", ">", "→", "⟶", "—>"] {
        reads(&format!("a {arrow} b\nb{arrow}c"), "a>b|b>c");
    }
    for arrow in ["<-", "<--", "<==", "←", "⟵"] {
        reads(&format!("b {arrow} a\nc{arrow}b"), "a>b|b>c");
    }
    for dash in ["-", "--", "---", "–", "—"] {
        assert_eq!(reads(&format!("a {dash} b\nb{dash}c"), "a>b|b>c").direction(), None);
    }
    for arrow in ["<->", "<-->", "<=>", "↔"] {
        let graph = reads(&format!("a {arrow} b\nb -> c\nc{arrow}d"), "a>b|b>c|c>d");
        assert_eq!(Vec::from_iter(graph.back_edges()), [[3, 2], [1, 0]]);
    }
    reads("x-y->-1 0.5\n\"New York\" <- b red", "x-y>-1:0.5|b>New York:red");
    let inline = Graph::from_word("a--->b", &Budget::default()).unwrap().unwrap();
    assert_eq!(edges(&inline), "a>b");
    for word in ["a<-b", "a=>b", "a-b,c←d", ".-.", "L-.-R", "a-b(c;d)"] {
        assert!(Graph::from_word(word, &Budget::default()).is_err(), "{word}");
    }
}

#[test]
fn a_line_that_is_not_plainly_an_edge_is_refused() {
    for line in [
        "2: 3",
        "2: 3 4",
        "2 : 3",
        "2:3,4",
        "a,->,b",
        "a --b",
        "2: 3, 4",
        "2: [3]",
        "- a b",
        "* a b",
        "1. a b",
        "1) a b",
        "a -",
        "a,-",
        "a = b",
        "a < b",
        "a | b",
        "a ~> b",
        "a to b",
        "a -> b -> c",
        "a->b->c",
        "a -> b, c",
        "a -> b c",
        "1 -> 2 3",
        "New York -> a",
        "a->b:red",
        "a -> b [color=red]",
        "add(a, b)",
        "'a': 'b',",
        "(0, 1), (1, 2)",
        "[(0, 1), (1, 2)]",
        "(0, 1) 5",
        "a,b #old",
        "... ...",
    ] {
        refuses(&format!("# edges\n{line}\n{line}"), &["line "]);
    }
    refuses("a -> b\nb -- c", &["line 2 has no arrow"]);
    refuses("My graph\na -> b", &["line 1 has no arrow"]);
    refuses("b,c\na,b,c", &["line 1", "one edge a line"]);
    reads("\"-\" \"2:\"\n\"NA\" C++", "->2:|NA>C++");
}

#[test]
fn a_cell_that_begins_with_a_hash_is_a_name() {
    for text in [
        "source,target\na,#1\n#1,b",
        "a, #1\n#1, b",
        "a\t#1\n#1\tb",
        "#edges,by hand\nfrom,to\na,#1\n# one, two\n#1,b # last",
    ] {
        reads(text, "a>#1|#1>b");
    }
    reads("#1,a\na,Room #2", "#1>a|a>Room #2");
    reads("from,to\n#,##\n##,+", "#>##|##>+");
    reads("#a,#b\n#b,#c", "#a>#b|#b>#c");
    reads("#my edges, by hand\n1,2 #first", "1>2");
    reads("#a b\nb c", "b>c");
    refuses("a,b\n#b,c\nc,d", &["line 2", "could be a comment"]);
    refuses("a,# 1\n# 1,b", &["line 2", "could be a comment"]);
}

#[test]
fn dimacs_is_read() {
    let graph = reads("c a b\nc\np edge 4 2\ne 1 2\ne 2 3", "1>2|2>3");
    assert_eq!((graph.vertex_count(), graph.direction()), (4, Some(Direction::Undirected)));
    let graph = reads("p max 3 2\r\nn 1 s\r\na 1 2 5\r\na 3 2 1", "1>2:5|3>2:1");
    assert_eq!(graph.direction(), Some(Direction::Directed));
    reads("p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2", "1>2|2>3");
    reads("p tw 3 2\n1 2\n2 3", "1>2|2>3");
    refuses("p edge 3 3\ne 1 2", &["line 1", "the file has 1"]);
    refuses("p edge 3 1\ne 0 2", &["line 2", "from 1 to 3"]);
    refuses("p cnf 3 1\n1 2 0", &["line 1"]);
    refuses("e 1 2\ne 2 3", &["line 1", "p edge"]);
}

#[test]
fn matrix_market_is_read_or_refused() {
    let matrix = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n%\n{body}");
    for (kind, body, expected, direction) in [
        ("integer symmetric", "3 3 2\n2 1 1\n3 2 4", "2>1|3>2:4", Direction::Undirected),
        ("pattern general", "3 3 2\n1 2\n3 2", "1>2|3>2", Direction::Directed),
        ("real general", "3 3 3\n2 1 1.0\n1 2 1.0\n3 3 2", "1>2|3>3:2", Direction::Undirected),
    ] {
        let graph = reads(&matrix(&format!("coordinate {kind}"), body), expected);
        assert_eq!((graph.vertex_count(), graph.direction()), (3, Some(direction)));
    }
    refuses(&matrix("array real general", "2 2\n0\n1\n1\n0"), &["line 1", "sparse"]);
    refuses(&matrix("coordinate real general", "2 3 1\n1 3 1"), &["line 3", "square"]);
    refuses(&matrix("coordinate real general", "2 2 1\n1 2 0"), &["line 4", "0"]);
    refuses(&matrix("coordinate real general", "2 2 2\n1 2 1"), &["line 3", "has 1"]);
}

#[test]
fn other_formats_are_refused_by_name() {
    for (text, name) in [
        ("graph [\n  directed 1\n]", "GML"),
        ("Creator \"x\"\ngraph\n[\n]", "GML"),
        ("<?xml version='1.0'?>\n<graphml>", "GraphML"),
        ("*Vertices 2\n1 a\n2 b", "Pajek"),
        ("{\"nodes\": []}", "JSON"),
        ("graph TD\na --> b", "Mermaid"),
    ] {
        refuses(text, &[name]);
    }
}

/// Each result is what `gvpr` of Graphviz 2.42 lists.
#[test]
fn dot_agrees_with_graphviz() {
    for (text, expected) in [
        ("strict graph { g -- a [color=blue]; a -- g [color=red] }", "g>a:red"),
        ("strict graph { g -- a [color=blue]; edge [color=red]; g -- a [label=x] }", "g>a:blue"),
        (
            "strict digraph { a -> b [color=red]; a -> b [color=\"\"]; b -> a -> a -> a }",
            "a>b|b>a|a>a",
        ),
        ("graph { a -- b [key=0]; b -- a [key=0, color=red]; a -- b [key=1] }", "a>b:red|a>b"),
        ("digraph { subgraph s {a b} c -> subgraph s {} }", "c>a|c>b"),
        ("digraph { subgraph t { subgraph s {a} } c -> subgraph s {b} }", "c>b"),
        ("digraph { subgraph s {a} -> subgraph s {b} }", "a>a|a>b|b>a|b>b"),
        ("graph { subgraph s { edge [color=red] } a -- b; subgraph s { b -- c } }", "a>b|b>c:red"),
        ("graph { subgraph s {} edge [color=red]; subgraph s { a -- b } }", "a>b:red"),
    ] {
        reads(text, expected);
    }
    refuses("digraph {\n 1a -> b }", &["line 2", "quotes"]);
}
