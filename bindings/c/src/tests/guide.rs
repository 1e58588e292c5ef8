//! The guides quote code that is compiled and run.

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[track_caller]
fn assert_quotes(guide: &str, fence: &str, source: &str) {
    let (source, blocks) = (lines(source), guide.split(fence).skip(1));
    let blocks: Vec<_> = blocks.map(|rest| lines(rest.split("```").next().unwrap())).collect();
    assert!(!blocks.is_empty(), "no block starts with {fence}");
    for block in blocks {
        assert!(source.windows(block.len()).any(|part| part == block), "not in the example: {block:#?}");
    }
}

#[test]
fn the_c_guide_quotes_its_example() {
    assert_quotes(include_str!("../../../../docs/embedding-c.md"), "```c\n", include_str!("../../examples/tour.c"));
}

#[test]
fn the_csharp_guide_quotes_its_tests() {
    let source = include_str!("../../../csharp/Maniple.Tests/GuideTests.cs");
    assert_quotes(include_str!("../../../../docs/embedding-csharp.md"), "```csharp\n", source);
}
