//! Changes to Python source that mostly leave it well-formed, as a change of bytes seldom does.

use fastrand::Rng;

const NUMBERS: &str = "0 1 2 3 7 63 64 True 0.5 (-1) (-3) 2**31 2**53 2**62 (2**63-1) (-2**63)";
const OPERATORS: &str = "+ - * // % / ** & | ^ << >> < <= == != >= > and or in is";
/// `@` is what stood there, and `$` is a name or a number.
const WRAPPERS: &str = "(-@) (~@) (@+$) (@-$) (@*$) (@//$) (@%$) (@>>$) (@<<$) (@**$) (@^$) (@<$) \
    abs(@) bool(@) int(@/$) int(@**0.5) round(@/$) min(@,$) max(@,$) divmod(@,$)[$] pow(@,$,$) \
    (@,$)[$] (@).bit_length() (@).bit_count() sum(range(@,$,$)) len(range($,@,$)) sorted([@,$])[$] \
    @[$:$] @[::$] len(@) sum(@) tuple(@) list(@) sorted(@) reversed(@) set(@) any(@) (@,$).index($) \
    [@] [@,$].pop() [[@]*2][$] iter(@) next(iter(@)) [*@] (lambda:@)() (z:=@) z z.pop() len(z) z[$] max([@,True])";
/// Statements that share, change or lazily read a list. `$` is a name or a number.
const STATEMENTS: [&str; 12] = [
    "z = [$, $]",
    "z = $",
    "$ = z",
    "z += (k + 1 for k in z if k < 3)",
    "z.extend(map(abs, z[:$]))",
    "$.append($)",
    "z.append(len(z))",
    "z[$] += $",
    "z.sort()",
    "$ += $",
    "$, *z = $, $, $",
    "z, y = [z] * 2",
];

/// Replaces or wraps one token, or adds one line.
pub fn mutate(text: &str, random: &mut Rng) -> Option<String> {
    let mut tokens = tokens(text);
    let is_operator = |token: &str| OPERATORS.split(' ').any(|it| it == token);
    // A name that is called, defined or assigned to must stay a name.
    let is_operand = |at: &usize| {
        let next = tokens[at + 1..].iter().find(|it| !it.trim().is_empty());
        tokens[*at].starts_with(char::is_alphanumeric)
            && (tokens[*at].len() == 1 || tokens[*at].parse::<u64>().is_ok())
            && next.is_none_or(|it| !["(", "=", "in"].contains(it))
    };
    let places = (0..tokens.len()).filter(|at| is_operand(at) || is_operator(tokens[*at]));
    let at = *random.choice(&Vec::from_iter(places))?;
    let mut operands = Vec::from_iter((0..tokens.len()).filter(is_operand).map(|it| tokens[it]));
    operands.extend(NUMBERS.split(' '));
    if random.u8(..4) == 0 {
        return with_line(text, &operands, random);
    }
    let forms = match is_operator(tokens[at]) {
        true => OPERATORS,
        false if random.bool() => WRAPPERS,
        false => "$",
    };
    let form = random.choice(Vec::from_iter(forms.split(' ')))?;
    let filled = String::from_iter(form.chars().map(|sign| match sign {
        '@' => tokens[at].to_owned(),
        '$' => operands[random.usize(..operands.len())].to_owned(),
        _ => sign.into(),
    }));
    tokens[at] = &filled;
    Some(tokens.concat())
}

/// Copies one line to another place, or adds one of [`STATEMENTS`].
fn with_line(text: &str, operands: &[&str], random: &mut Rng) -> Option<String> {
    let mut lines = Vec::from_iter(text.lines());
    let line = if random.bool() { *random.choice(&lines)? } else { random.choice(STATEMENTS)? };
    let at = random.usize(..lines.len());
    let mut added = lines[at].strip_suffix(lines[at].trim_start())?.to_owned();
    for (place, piece) in line.trim_start().split('$').enumerate() {
        added.extend((place > 0).then(|| operands[random.usize(..operands.len())]));
        added += piece;
    }
    lines.insert(at, &added);
    Some(lines.join("\n"))
}

/// Words, operators and single other characters, which together make up the text.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let is_sign = |c: char| "+-*/%&|^<>=!".contains(c);
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let goes_on = |c| is_letter(first) && is_letter(c) || is_sign(first) && is_sign(c);
        let length = text.find(|c| !goes_on(c)).unwrap_or(text.len()).max(first.len_utf8());
        tokens.push(&text[..length]);
        text = &text[length..];
    }
    tokens
}
