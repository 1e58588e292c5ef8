//! Errors, for people and for programs.

use crate::terminal::{counted, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use maniple::design::DesignError;
use maniple::{Problem, RulesError};
use serde_json::{Value, json};

fn problems(error: &anyhow::Error) -> &[Problem] {
    match (error.downcast_ref::<RulesError>(), error.downcast_ref()) {
        (Some(error), _) | (_, Some(DesignError::Rules(error))) => error.problems(),
        _ => &[],
    }
}

fn group(problem: &Problem) -> Group<'_> {
    let Some((line, (text, span))) = problem.line().zip(problem.excerpt()) else {
        return Group::with_title(Level::ERROR.primary_title(problem.to_string()));
    };
    let snippet = Snippet::source(text).line_start(line).path(problem.file().map(|file| file.to_string_lossy()));
    let path = Some(printable(&problem.path())).filter(|path| !path.is_empty());
    let group = Level::ERROR
        .primary_title(problem.message())
        .element(snippet.annotation(AnnotationKind::Primary.span(span).label(path)));
    let suggestion = problem.suggestion().map(|suggestion| format!("did you mean `{suggestion}`?"));
    let advice = suggestion.or(problem.advice().map(String::from));
    group.elements(advice.map(|advice| Level::HELP.message(printable(&advice))))
}

pub fn render(error: &anyhow::Error) -> String {
    let (renderer, problems) = (Renderer::styled(), problems(error));
    let mut parts: Vec<_> = problems.iter().map(|problem| renderer.render(&[group(problem)])).collect();
    let last = match problems.len() {
        0 => Some(format!("{error:#}")),
        1 => None,
        count => Some(format!("found {}", counted(count, "problem", "problems"))),
    };
    parts.extend(last.map(|last| renderer.render(&[Group::with_title(Level::ERROR.primary_title(last))])));
    parts.join("\n\n")
}

pub fn json(error: &anyhow::Error) -> Value {
    let problem = |problem: &Problem| {
        json!({
            "file": problem.file().map(|file| file.to_string_lossy()),
            "line": problem.line(),
            "column": problem.column(),
            "path": problem.path(),
            "message": problem.message(),
            "suggestion": problem.suggestion(),
            "advice": problem.advice(),
        })
    };
    json!({ "error": format!("{error:#}"), "problems": problems(error).iter().map(problem).collect::<Vec<_>>() })
}
