//! The committed tapes.

use std::path::{Path, PathBuf};

use zeddy_programs::BuiltIn;
use zeddy_test_support::{Folder, Outcome};

fn source_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("programs")
        .join(name)
}

fn is_assembled(program: &&BuiltIn) -> bool {
    source_path(program.name).with_extension("asm").exists()
}

#[test]
fn each_basic_tape_is_what_its_listing_builds() {
    for program in zeddy_programs::ALL.iter().filter(|it| !is_assembled(it)) {
        let (name, folder) = (program.name, Folder::with(&[("a.bas", program.listing)]));
        let built = folder.zeddy("build a.bas -o a.p").ends_with(0);
        assert_eq!(built.stderr, "", "{name}");
        assert!(
            folder.read("a.p") == program.tape,
            "out of date: run `zeddy build programs/{name}.bas -o programs/{name}.p`"
        );
    }
}

#[test]
#[ignore = "needs pasmo"]
fn each_machine_code_tape_is_what_its_source_assembles_to() {
    for program in zeddy_programs::ALL.iter().filter(is_assembled) {
        let folder = Folder::with(&[("a.asm", program.listing)]);
        let mut pasmo = folder.program("pasmo");
        pasmo.arg("-I").arg(source_path(""));
        pasmo.args(["--bin", "a.asm", "a.bin"]);
        Outcome::of(pasmo, "").ends_with(0);
        folder.zeddy("build a.bin -o a.p").ends_with(0);
        assert!(folder.read("a.p") == program.tape, "{}", program.name);
    }
}
