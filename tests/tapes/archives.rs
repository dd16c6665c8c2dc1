//! Tapes as archives keep them: compressed, zipped, spelled out or damaged.

use crate::folder::{Folder, Tapes, program};

fn folder_with(name: &str) -> Folder {
    let folder = Folder::new();
    let path = format!("{}/tests/tapes/data/{name}", env!("CARGO_MANIFEST_DIR"));
    folder.write(name, std::fs::read(path).unwrap());
    folder
}

#[test]
fn an_mp3_and_a_tape_in_hexadecimal_run() {
    let folder = folder_with("hex.p.hex");
    folder.write(
        "a.mp3",
        include_bytes!("../../crates/tape/tests/data/red-fox.mp3"),
    );
    for name in ["hex.p.hex", "a.mp3"] {
        assert_eq!(folder.run(name).shows("RED FOX").stderr, "");
    }
    folder
        .zeddy("convert hex.p.hex --out-dir .")
        .ends_with(0)
        .says("hex.p\n");
}

#[test]
fn sound_with_no_header_is_no_program() {
    let folder = folder_with("raw.raw");
    folder
        .zeddy("convert raw.raw a.p")
        .ends_with(1)
        .says("not a ZX81 program");
    assert_eq!(folder.names_in("."), ["raw.raw"]);
}

#[test]
fn a_damaged_program_lists_its_whole_lines_and_fails() {
    let folder = folder_with("salvage.p");
    let listed = folder
        .zeddy("list salvage.p")
        .ends_with(1)
        .says("E_LINE points at $60C5");
    assert_eq!(
        listed.stdout,
        "10 FOR I=1 TO 3\n20 PRINT I*11\n30 NEXT I\n#!model=zx81\n"
    );
    folder
        .run("salvage.p")
        .ends_with(1)
        .says("`zeddy list` shows");
    folder.zeddy("convert salvage.p a.p").ends_with(1);
    folder
        .zeddy("list .")
        .ends_with(1)
        .says("0 listed, 1 failed");

    let folder = folder_with("hang-load.p");
    let listed = folder
        .zeddy("list hang-load.p")
        .ends_with(1)
        .says("is damaged");
    assert_eq!(listed.stdout, "10 PRINT 1\n");
    let run = folder
        .zeddy("run --headless --timeout 2 hang-load.p")
        .says("D_FILE points at $418A");
    assert_ne!(run.status, 0);
}

#[test]
fn each_tape_and_listing_in_a_zip_is_a_program() {
    for (name, first, second) in [("two.zip", "A", "B"), ("mix.zip", "1", "A")] {
        let folder = folder_with(name);
        let info = folder.zeddy(&format!("info {name}")).ends_with(0).stdout;
        assert!(
            info.starts_with(&format!("{name}: .zip file with 2 programs")),
            "{info}"
        );
        folder.run(name).shows(first);
        folder.run(&format!("{name} --program 2")).shows(second);
        folder
            .zeddy(&format!("convert {name} --out-dir out"))
            .ends_with(0);
        assert_eq!(folder.names_in("out").len(), 2);
    }
}

#[test]
fn a_zips_one_cartridge_runs() {
    let folder = Folder::new();
    // Each cartridge is LD BC,0; LD A,letter; RST $10; RET.
    let mut one = include_bytes!("data/cartridge.zip").to_vec();
    folder.write("one.zip", &one);
    assert!(folder.run("one.zip").ends_with(0).stdout.starts_with("C\n"));
    folder.write("two.zip", include_bytes!("data/two-cartridges.zip"));
    folder
        .run("two.zip")
        .ends_with(1)
        .says("several cartridges");

    let entry = one.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    one[entry + 16] ^= 1;
    folder.write("bad-checksum.zip", one);
    folder.run("bad-checksum.zip").ends_with(1).says("c.rom");
}

#[test]
fn a_front_end_chooses_among_a_zips_programs_with_no_file_system() {
    use zeddy_session::{Origin, Source};
    let options = zeddy_session::Options::default();
    let source = Source::from_bytes(include_bytes!("data/mix.zip"), "mix.zip", &options).unwrap();
    assert_eq!(
        source.choices(),
        ["1 \"ONE\" (1K)", "2 \"A\" (listing, 1K)"]
    );
    let second = source.choose(1).unwrap();
    assert!(matches!(second.origin, Origin::Listing { .. }));
    assert!(matches!(second.choose(0).unwrap().origin, Origin::Tape));
    assert!(source.choose(2).is_none());
}

#[test]
fn convert_never_destroys_the_users_work() {
    let folder = Folder::new();
    folder.write("a.bas", "10 print 1");
    folder.tape("a.p", program("A", "10 CLS"));
    folder.tape("b.p", program("B", "10 STOP"));
    folder.tape("locked.p", program("B", "10 STOP"));
    let mut permissions = folder.path("locked.p").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.p"), permissions).unwrap();
    for (arguments, kept) in [
        ("a.p b.p --to bas", "b.p"),
        ("a.bas ./a.bas", "a.bas"),
        ("a.p locked.p", "locked.p"),
    ] {
        let before = folder.read(kept);
        folder
            .zeddy(&format!("convert {arguments}"))
            .ends_with(1)
            .says(kept);
        assert_eq!(folder.read(kept), before);
    }
    let piped = folder.zeddy("convert a.bas - --to bas").ends_with(0);
    assert_eq!(piped.stdout, "10 PRINT 1\n");
}
