//! Takes the needless characters out of a finished stage.

/// Directives and comments keep their own lines, and all else runs together.
#[cold]
pub(super) fn minify(text: &str) -> String {
    let mut short = String::with_capacity(text.len());
    for line in text.lines() {
        if line.starts_with(['#', '/']) {
            let is_at_start = short.is_empty() || short.ends_with('\n');
            short.extend([if is_at_start { "" } else { "\n" }, line, "\n"]);
            continue;
        }
        for mut rest in line.split_ascii_whitespace() {
            if short.chars().next_back().zip(rest.chars().next()).is_some_and(would_join) {
                short.push(' ');
            }
            while !rest.is_empty() {
                let (token, after) = rest.split_at(rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()).max(1));
                short.push_str(shortest(token));
                rest = after;
            }
        }
    }
    short
}

/// Whether it can be part of a name, a path of members, or a number.
fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
}

fn would_join((left, right): (char, char)) -> bool {
    (is_in_word(left) && is_in_word(right)) || (left == right && matches!(left, '+' | '-'))
}

/// `1.0` can be `1.`, and `0.5` can be `.5`.
fn shortest(token: &str) -> &str {
    match token.split_once('.') {
        Some((_, "0")) => &token[..token.len() - 1],
        Some(("0", _)) => &token[1..],
        _ => token,
    }
}

#[test]
fn tokens_stay_apart() {
    let text =
        "#version 300 es\nfloat f(float a) {\n#line 3 1\n    return a - -0.5 + 10.0 * 0.0 - v0.x + 1.05e-7;\n}\n";
    assert_eq!(minify(text), "#version 300 es\nfloat f(float a){\n#line 3 1\nreturn a- -.5+10.*0.-v0.x+1.05e-7;}");
}
