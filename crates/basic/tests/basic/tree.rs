//! The syntax tree of a stored line.

use proptest::prelude::*;
use zeddy_basic::charset;
use zeddy_basic::syntax::{self, NodeKind};

use crate::{build, first_line, seeded};

/// The tree with each node's children in brackets after it.
fn shape(statement: &str) -> String {
    let tree = syntax::parse(&first_line(&build(format!("10 {statement}")))).unwrap();
    let statements = tree.statements().into_iter().map(|statement| {
        statement.fold(|node, children: &[String]| {
            use NodeKind::*;
            let head = match node.kind() {
                Statement(code) | Position(code) | Nullary(code) | Unary(code) | Binary(code) => {
                    charset::to_text(&[*code]).trim().to_owned()
                }
                Number(value) => value.to_string(),
                Text(codes) => format!("'{}'", charset::to_text(codes)),
                Name(name) => name.clone(),
                other => format!("{other:?}"),
            };
            match children {
                [] => head,
                _ => format!("{head}[{}]", children.join(" ")),
            }
        })
    });
    statements.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tree_has_the_machines_priorities() {
    for (statement, expected) in [
        ("LET A=1+2*3", "LET[A +[1 *[2 3]]]"),
        ("PRINT -2**2-1", "PRINT[-[-[**[2 2]] 1]]"),
        ("PRINT 2+NOT 0+1", "PRINT[+[2 NOT[+[0 1]]]]"),
        ("PRINT INT (RND*6)+1", "PRINT[+[INT[Group[*[RND 6]]] 1]]"),
        ("IF A THEN IF B OR C THEN STOP", "IF[A] IF[OR[B C]] STOP"),
        ("FOR I=1 TO HI SCORE STEP 0|2", "FOR[I 1 HISCORE 2]"),
        ("PRINT AT 1,2;A$,TAB 3", "PRINT[AT[1 2] A$ TAB[3]]"),
        ("DIM A$(2,3)", "DIM[Subscript[A$ 2 3]]"),
        ("LET A(1)=A", "LET[Subscript[A() 1] A]"),
        (
            "INPUT A$(1,2 TO )( TO 3)",
            "INPUT[Subscript[Subscript[A$ 1 To[2 Omitted]] To[Omitted 3]]]",
        ),
        (
            "PRINT \"AB\"( TO )",
            "PRINT[Subscript['AB' To[Omitted Omitted]]]",
        ),
        ("GOTO VAL \"X+1\"", "GOTO[VAL['X+1'[+[X 1]]]]"),
        ("GOTO VAL (\"X\"+A$)", "GOTO[VAL[Group[+['X' A$]]]]"),
    ] {
        assert_eq!(shape(statement), expected);
    }
}

#[test]
fn no_depth_of_brackets_overflows_the_stack() {
    let depth = 20_000;
    let line = format!("10 PRINT {}PI{}", "(".repeat(depth), ")".repeat(depth));
    let tree = syntax::parse(&first_line(&build(line))).unwrap();
    let height = |_, below: &[usize]| below.iter().max().map_or(0, |most| most + 1);
    assert_eq!(tree.action().unwrap().fold(height), depth + 1);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_node_lies_inside_its_parent(codes in prop::collection::vec(
        prop::sample::select(&b"\x00\x0B\x0D\x10\x11\x16\x1A\x1D\x26\x26\x42\xC1\xC5\xDF\x7E"[..]), 0..9,
    )) {
        let bytes = [&[charset::token::PRINT], &codes[..]].concat();
        for node in syntax::parse(&bytes).iter().flat_map(|tree| tree.nodes()) {
            let mut end = node.span().start;
            for child in node.children() {
                prop_assert!(end <= child.span().start);
                end = child.span().end;
            }
            prop_assert!(end <= node.span().end && node.span().end <= bytes.len());
        }
    }
}
