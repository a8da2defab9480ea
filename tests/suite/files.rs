//! The files that commands write.

use crate::program::Folder;

#[test]
fn nothing_is_overwritten_without_force() {
    let folder = Folder::new();
    for words in [
        "count queens --out notes",
        "enumerate queens --to notes",
        "solve squares target=5 --svg notes",
        "export exact-cover file=dlx/queens8.dlx --as dlx --out notes",
    ] {
        folder.write("notes", "mine");
        folder.assert_fails(words, 2, "--force");
        assert_eq!(folder.read("notes"), "mine");
        folder.output(&format!("{words} --force"));
        assert_ne!(folder.read("notes"), "mine");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let folder = Folder::new();
    folder.assert_fails(
        "count queens size=32 --out missing/record",
        2,
        "cannot write missing/record",
    );
    folder.assert_fails("count queens size=32 --out dlx --force", 2, "is a folder");
    folder.assert_fails("enumerate queens size=32 --out same --to ./same", 2, "two outputs");
}

#[test]
fn a_refused_command_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("notes", "mine");
    folder.assert_fails("enumerate queens --to notes --force --strategy none", 2, "rows");
    assert_eq!(folder.read("notes"), "mine");
}

#[test]
fn names_stay_text_in_pictures() {
    let folder = Folder::new();
    folder.write("odd.dlx", "<script>&\" b | x\n<script>&\" x:]]>\nb\n");
    folder.output("solve exact-cover file=odd.dlx --out record --svg first.svg");
    folder.output("draw record --svg again.svg");
    let svg = folder.read("first.svg");
    assert_eq!(svg, folder.read("again.svg"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(texts.contains(&"<script>&\"") && texts.contains(&"x:]]>"));
}

#[test]
fn several_solutions_make_a_sheet_and_none_makes_no_file() {
    let folder = Folder::new();
    folder.output("enumerate squares target=100 model=ell --svg sheet.svg");
    assert!(folder.read("sheet.svg").contains(">#4<"));
    folder.output("solve squares target=1..3 --svg sheet.svg");
    assert!(folder.read("sheet.svg").contains(">target=3<"));
    folder.assert_fails("solve squares target=9 lines=4 --svg none.svg", 0, "no solution to draw");
    assert!(!folder.path("none.svg").exists());
}

#[test]
fn the_time_limit_holds_while_an_input_is_read() {
    let folder = Folder::new();
    let mut child = folder.command("count exact-cover file=- --time-limit 10ms").spawn().unwrap();
    let _open = child.stdin.take();
    let ran = crate::program::Ran::of(child);
    assert!(ran.exit == 3 && ran.err.contains("time limit passed while reading"), "{}", ran.err);
}
