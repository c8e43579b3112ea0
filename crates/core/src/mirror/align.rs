//! Which line of the mirror stands for which line of the source.

use foldhash::HashSet;

use super::doc::{self, Doc, Line, Shape, Words};

/// Lines at least this alike say the same thing.
pub const ALIKE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Twin {
    pub line: usize,
    pub exact: bool,
    /// The share of words that both have.
    pub likeness: f32,
    /// More than a guess from position and shape.
    pub sure: bool,
}

/// For each line of `source`, its twin. Blank lines have none.
pub fn twins(source: &Doc, mirror: &Doc, translated: bool) -> Vec<Option<Twin>> {
    let unique = source.solid.iter().filter(|at| source.lines[**at].has_words()).filter_map(|at| {
        let key = source.lines[*at].key;
        source.only(key).zip(mirror.only(key))
    });
    let unique: Vec<(usize, usize)> = unique.collect();
    let scorer = Scorer::new(source, mirror);
    let mut twins = vec![None; source.lines.len()];
    let mut from = (0, 0);
    for to in longest_rising(&unique).into_iter().chain([(source.lines.len(), mirror.lines.len())]) {
        let (left, right) = (source.solid_in(&(from.0..to.0)), mirror.solid_in(&(from.1..to.1)));
        let path = best_path(left.len(), right.len(), |a, b| scorer.compare(left[a], right[b]).score);
        let parallel = translated && path.len() == left.len() && path.len() == right.len();
        for (a, b) in path {
            let found = scorer.compare(left[a], right[b]).twin;
            twins[left[a]] = Some(Twin { sure: found.sure || parallel, ..found });
        }
        from = (to.0 + 1, to.1 + 1);
    }
    pin(source, mirror, &unique, &mut twins);
    doubt_strays(source, mirror, &mut twins);
    twins
}

/// Twins the lines that each side has once, also in a section that was moved, and the equal lines around them.
fn pin(source: &Doc, mirror: &Doc, unique: &[(usize, usize)], twins: &mut [Option<Twin>]) {
    let exact = |line| Some(Twin { line, exact: true, likeness: 1.0, sure: true });
    let taken: HashSet<usize> = unique.iter().map(|(_, line)| *line).collect();
    for twin in twins.iter_mut() {
        twin.take_if(|twin| taken.contains(&twin.line));
    }
    unique.iter().for_each(|(at, line)| twins[*at] = exact(*line));
    let mut owned: HashSet<usize> = twins.iter().flatten().filter(|it| it.exact).map(|it| it.line).collect();
    for (at, line) in unique {
        let (at, line) = (source.rank(*at), mirror.rank(*line));
        let below = source.solid[at + 1..].iter().zip(&mirror.solid[line + 1..]);
        let above = source.solid[..at].iter().rev().zip(mirror.solid[..line].iter().rev());
        let mut extend = |(at, line): (&usize, &usize)| {
            let free = !twins[*at].is_some_and(|twin| twin.exact);
            let joins = free && source.lines[*at].key == mirror.lines[*line].key && owned.insert(*line);
            joins.then(|| twins[*at] = exact(*line))
        };
        below.map_while(&mut extend).count();
        above.map_while(&mut extend).count();
    }
}

/// A line that recurs, such as a fence, is surely twinned only if a line beside it agrees.
fn doubt_strays(source: &Doc, mirror: &Doc, twins: &mut [Option<Twin>]) {
    let strays = source.solid.iter().copied().filter(|at| {
        let Some(twin) = twins[*at] else { return false };
        let line = &source.lines[*at];
        let (ours, theirs) =
            (source.neighbours(&(*at..at + 1)), mirror.neighbours(&(twin.line..twin.line + 1)));
        let agrees = |(ours, theirs): (Option<usize>, Option<usize>)| {
            ours.and_then(|ours| twins[ours]).is_some_and(|beside| beside.sure && Some(beside.line) == theirs)
        };
        let distinct = line.has_words() && source.only(line.key).is_some();
        let distinct = distinct && mirror.only(mirror.lines[twin.line].key).is_some();
        !distinct && !agrees((ours.0, theirs.0)) && !agrees((ours.1, theirs.1))
    });
    for at in strays.collect::<Vec<_>>() {
        twins[at] = twins[at].map(|twin| Twin { sure: false, ..twin });
    }
}

struct Scorer<'a> {
    sides: [&'a Doc<'a>; 2],
    /// Each line's words, and how many of them the other document knows: in a translation, names and numbers.
    words: [Vec<(Words, usize)>; 2],
}

struct Compared {
    score: f32,
    twin: Twin,
}

impl<'a> Scorer<'a> {
    fn new(source: &'a Doc, mirror: &'a Doc) -> Self {
        let [ours, theirs] =
            [source, mirror].map(|doc| doc.lines.iter().map(|line| Words::of(line.text)).collect::<Vec<_>>());
        let [our_keys, their_keys] = [&ours, &theirs]
            .map(|lines| lines.iter().flat_map(|words| words.keys()).copied().collect::<HashSet<u64>>());
        let words = [(ours, their_keys), (theirs, our_keys)].map(|(lines, known)| {
            let counted = |words: Words| {
                let count = words.keys().iter().filter(|key| known.contains(*key)).count();
                (words, count)
            };
            lines.into_iter().map(counted).collect()
        });
        Self { sides: [source, mirror], words }
    }

    fn compare(&self, at: usize, line: usize) -> Compared {
        let (ours, theirs) = (&self.sides[0].lines[at], &self.sides[1].lines[line]);
        if ours.key == theirs.key {
            let score = if ours.has_words() { 1.5 } else { 0.5 };
            return Compared { score, twin: Twin { line, exact: true, likeness: 1.0, sure: true } };
        }
        let ((our_words, our_known), (their_words, their_known)) = (&self.words[0][at], &self.words[1][line]);
        let shared = our_words.shared(their_words);
        let likeness = doc::likeness(shared, our_words.count(), their_words.count());
        let landmarks = 2.0 * shared as f32 / (our_known + their_known + 2) as f32;
        let score = match shape_score(ours, theirs) {
            Some(shape) => shape + 0.6 * likeness + 0.5 * landmarks,
            None if likeness >= ALIKE => 0.6 * likeness,
            None => 0.0,
        };
        Compared {
            score,
            twin: Twin { line, exact: false, likeness, sure: likeness.max(landmarks) >= ALIKE },
        }
    }
}

fn shape_score(ours: &Line, theirs: &Line) -> Option<f32> {
    match (ours.shape, theirs.shape) {
        (Shape::Heading(a), Shape::Heading(b)) => Some(if a == b { 0.35 } else { 0.15 }),
        (a, b) => (a == b).then_some(0.1),
    }
}

/// The rising pairs of positions with the greatest total score. A pair that scores 0 is never chosen.
pub fn best_path(rows: usize, columns: usize, score: impl Fn(usize, usize) -> f32) -> Vec<(usize, usize)> {
    // Past this many pairs, only a band along the diagonal is tried.
    const PAIRS: usize = 400_000;
    if rows == 0 || columns == 0 {
        return Vec::new();
    }
    let width = (PAIRS / rows).max(2 * columns.div_ceil(rows) + 8).min(columns);
    let first = |row: usize| (row * columns / rows).saturating_sub(width / 2).min(columns - width);
    let mut totals = vec![0.0_f32; rows * width];
    // The best total of the first `row` rows and the first `column` columns.
    let best = |totals: &[f32], mut row: usize, column: usize| {
        while row > 0 && column > 0 && column <= first(row - 1) {
            row -= 1;
        }
        if row == 0 || column == 0 {
            return 0.0;
        }
        totals[(row - 1) * width + (column - 1 - first(row - 1)).min(width - 1)]
    };
    for row in 0..rows {
        for column in first(row)..first(row) + width {
            let left = if column > first(row) { best(&totals, row + 1, column) } else { 0.0 };
            let paired = best(&totals, row, column) + score(row, column);
            totals[row * width + column - first(row)] = paired.max(left).max(best(&totals, row, column + 1));
        }
    }
    let (mut path, mut row, mut column) = (Vec::new(), rows, columns);
    while row > 0 && column > 0 {
        let here = best(&totals, row, column);
        if here <= best(&totals, row - 1, column) {
            row -= 1;
        } else if here <= best(&totals, row, column - 1) {
            column -= 1;
        } else {
            (row, column) = (row - 1, column - 1);
            path.push((row, column));
        }
    }
    path.reverse();
    path
}

/// The most pairs, in their order, whose second halves rise too.
fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut tails, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = tails.partition_point(|tail| pairs[*tail].1 < pair.1);
        before.push(tails[..length].last().copied());
        if length == tails.len() { tails.push(index) } else { tails[length] = index }
    }
    let chain = std::iter::successors(tails.last().copied(), |index| before[*index]);
    let mut rising: Vec<_> = chain.map(|index| pairs[index]).collect();
    rising.reverse();
    rising
}
