//! Writes the C header and the C# declarations. With `--check`, it fails if either is out of date.

use anyhow::{Context, Result, anyhow, ensure};
use heck::ToPascalCase;
use regex::{Captures, Regex};
use std::fs;
use std::path::{Path, PathBuf};

/// Handles, and the structs that hold pointers. C# keeps them internal, behind its own safe types.
const RAW_TYPES: &[&str] = &[
    "Battle",
    "Bytes",
    "Columns",
    "DamageHook",
    "Events",
    "Feed",
    "FireHook",
    "Info",
    "PassTime",
    "Rules",
    "SightMask",
    "Snapshot",
    "Source",
    "Text",
];

/// Unseen, the aliases of ids.rs keep their names, which C# declares as types of its own. The others export nothing.
const UNSEEN_BY_CSHARP: &[&str] = &["ids.rs", "numbering.rs", "session.rs", "tests"];

fn header(binding: &Path) -> Result<String> {
    let config = cbindgen::Config::from_file(binding.join("cbindgen.toml")).map_err(|error| anyhow!(error))?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(binding.join("src/lib.rs")).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !UNSEEN_BY_CSHARP.iter().any(|name| path.ends_with(name)) {
            files.extend(if path.is_dir() { sources(&path)? } else { vec![path] });
        }
    }
    files.sort();
    Ok(files)
}

fn csharp(binding: &Path) -> Result<String> {
    let scratch = tempfile::NamedTempFile::new()?;
    sources(&binding.join("src"))?
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("Maniple")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("maniple_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .always_included_types(["EventKinds"])
        .csharp_type_rename(|name| match name.as_str() {
            "EventMask" => "EventKinds".into(),
            raw if RAW_TYPES.contains(&raw) => format!("Raw{raw}"),
            _ => name,
        })
        .generate_csharp_file(scratch.path())
        .map_err(|error| anyhow!("{error}"))?;
    idiomatic(&fs::read_to_string(scratch)?)
}

/// What csbindgen has no option for.
fn idiomatic(text: &str) -> Result<String> {
    let field = Regex::new(r"(?m)(public \S+) @?(\w+);$")?;
    let text = field.replace_all(text, |found: &Captures| format!("{} {};", &found[1], found[2].to_pascal_case()));
    let text =
        Regex::new("public ((static )?unsafe partial (class Native|struct Raw))")?.replace_all(&text, "internal $1");
    let text = text.replace("    public enum EventKinds", "    [Flags]\n    public enum EventKinds");
    Ok(text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

fn main() -> Result<()> {
    let binding = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the generator lies inside the binding")?;
    let only_check = std::env::args().any(|argument| argument == "--check");
    for (file, text) in [("include/maniple.h", header(binding)?), ("../csharp/Maniple/Native.g.cs", csharp(binding)?)] {
        let path = binding.join(file);
        if only_check {
            let current = fs::read_to_string(path).is_ok_and(|held| held == text);
            ensure!(current, "{file} is out of date: run `cargo run -p maniple-generate` in bindings/c");
        } else {
            fs::write(path, text)?;
        }
    }
    Ok(())
}
