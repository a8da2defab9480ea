//! The verbs that search: `solve`, `count`, `enumerate` and `explore`; and `check`.

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use alcuin_core::{Catalog, Instance, Question, Record, Result, Run, Style, ensure};

use crate::args::{Asked, Checking, Format, Listing};
use crate::files::{Destination, all_differ};
use crate::outcome::{Exit, Outcome, say, warn};
use crate::pictures::Album;
use crate::progress::Meter;
use crate::session::{Session, lock};
use crate::stream::Stream;
use crate::sweep::Sweep;
use crate::table::Rows;
use crate::{browse, report};

/// A question that has been vetted, with its inputs read.
struct Inquiry<'a> {
    asked: &'a Asked,
    instance: Instance,
    session: Session,
    /// The file for the records, and those so far.
    saved: Option<(Destination, String)>,
    album: Option<Album>,
}

pub(crate) fn answer(
    catalog: &Catalog,
    question: Question,
    asked: &Asked,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (mut inquiry, sweep) = Inquiry::new(catalog, question, asked, None, None)?;
    if sweep.dimensions() == 0 && asked.format.is_none() {
        let record = inquiry.instance.answer(question, &inquiry.run(|_| {}))?;
        return inquiry.conclude(&record, json, out);
    }
    let format = Some(asked.format.unwrap_or(Format::Table)).filter(|_| !json);
    let mut rows = Rows::new(&sweep, format, question);
    // Whatever ends the sweep, the answers so far are saved and shown.
    let exit = inquiry.sweep(question, &sweep, &mut rows, out);
    inquiry.session.meter().clear();
    let (saved, shown) = (inquiry.save(), rows.finish(out));
    saved?;
    exit.and_then(|exit| shown.map(|()| exit))
}

pub(crate) fn enumerate(
    catalog: &Catalog,
    Listing { asked, limit, to }: &Listing,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let to = to.as_ref().map(|path| Destination::new(path, asked.force)).transpose()?;
    let (inquiry, _) = Inquiry::new(catalog, Question::Enumerate, asked, None, to.as_ref())?;
    let style = if json || to.is_some() { Style::Json } else { Style::Text };
    let stream = Arc::new(Mutex::new(Stream::new(to)));

    let (flushed, cancel) = (stream.clone(), inquiry.session.cancel());
    let run = inquiry.run(move |meter| {
        if lock(&flushed).flush(meter).is_break() {
            cancel.cancel();
        }
    });
    let run = limit.iter().copied().fold(run, Run::limit);
    let (noun, mut number) = (inquiry.instance.entry().noun(false), 0_u64);
    let record = inquiry.instance.enumerate(&run, style, |solution| {
        number += 1;
        lock(&stream).write(&mut inquiry.session.meter(), |to| match style {
            Style::Text => write!(to, "{noun} {number}\n{solution}\n\n"),
            _ => writeln!(to, "{solution}"),
        })
    })?;
    lock(&stream).finish(&mut inquiry.session.meter())?;
    inquiry.conclude(&record, json, out)
}

pub(crate) fn check(
    catalog: &Catalog,
    Checking { asked, from }: &Checking,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (inquiry, _) = Inquiry::new(catalog, Question::Check, asked, Some(from), None)?;
    let record = inquiry.instance.answer(Question::Check, &inquiry.run(|_| {}))?;
    let exit = inquiry.conclude(&record, json, out);
    let broken = report::broken(record.answer());
    let name = if from.as_os_str() == "-" { Path::new("standard input") } else { from };
    broken.iter().for_each(|rule| say(format_args!("wrong: {}, {rule}", name.display())));
    if broken.is_empty() { exit } else { exit.map(|_| Exit::Wrong) }
}

impl<'a> Inquiry<'a> {
    fn new(
        catalog: &Catalog,
        question: Question,
        asked: &'a Asked,
        from: Option<&Path>,
        to: Option<&Destination>,
    ) -> Result<(Self, Sweep)> {
        let started = Instant::now();
        let entry = catalog.find(&asked.subject.problem)?;
        browse::require(entry, &question.to_string())?;
        let (sweep, words) = Sweep::parse(entry, &asked.subject.words)?;
        let is_sweep = sweep.dimensions() > 0 || asked.format.is_some();
        ensure!(
            !is_sweep || ![Question::Enumerate, Question::Check].contains(&question),
            "only solve, count and explore make sweeps"
        );
        let is_bfile = asked.format == Some(Format::Bfile);
        ensure!(!is_bfile || sweep.dimensions() == 1, "a b-file needs exactly one range");

        let out = asked.out.as_ref().map(|path| Destination::new(path, asked.force)).transpose()?;
        let album =
            asked.svg.as_ref().map(|path| Album::new(entry, path, asked.force)).transpose()?;
        let proof = asked.proof.as_ref().map(|path| Destination::new(path, asked.force));
        let proof = proof.transpose()?;
        ensure!(proof.is_none() || !is_sweep, "--proof is for one instance, not for a sweep");
        let is_streamed = proof.as_ref().is_some_and(Destination::is_stream);
        ensure!(!is_streamed, "--proof needs a plain file, since the proof is read back");
        let picture = album.as_ref().map(|album| &album.destination);
        all_differ(out.iter().chain(to).chain(picture).chain(&proof))?;

        let mut instance = browse::instance(entry, &words, from)?;
        sweep.vet(&mut instance)?;
        if let Some(out) = out.as_ref().filter(|out| !out.is_stream()) {
            instance.save_piped_inputs(|name, bytes| {
                let mut path = out.path().as_os_str().to_owned();
                path.push(format!(".{}", name.trim_start_matches('-')));
                Destination::new(path.as_ref(), asked.force)?.save(bytes).map(|()| path.into())
            })?;
        }
        let session = Session::begin(started, &asked.limits)?;
        let saved = out.map(|out| (out, String::new()));
        Ok((Self { asked, instance, session, saved, album }, sweep))
    }

    fn run(&self, tick: impl Fn(&mut Meter) + Send + Sync + 'static) -> Run {
        let run = self.session.run(tick).seed(self.asked.seed);
        let run = self.asked.up_to.iter().fold(run, Run::up_to);
        let run = self.asked.proof.iter().fold(run, Run::proof);
        self.asked.strategy.iter().fold(run, Run::strategy)
    }

    fn sweep(
        &mut self,
        question: Question,
        sweep: &Sweep,
        rows: &mut Rows,
        out: &mut impl Write,
    ) -> Outcome<Exit> {
        let mut exit = Exit::Answered;
        for (index, point) in sweep.points().enumerate() {
            let label = sweep.label(&point);
            if let Some(reason) = self.session.ending().filter(|_| index > 0) {
                self.session.meter().clear();
                warn(format_args!("the sweep ends before {label}: {}", report::explained(reason)));
                return Ok(Exit::Incomplete);
            }
            self.session.meter().label = format!("{label}: ");
            sweep.visit(&point, &mut self.instance).map_err(|error| error.at(&label))?;
            let record = self.instance.answer(question, &self.run(|_| {}))?;
            self.keep(&record, &label)?;
            exit = exit.max(Exit::of(&record));
            if rows.prints_at_once() {
                self.session.meter().make_way();
            }
            if !rows.add(&point, &record, out)? {
                break;
            }
        }
        Ok(exit)
    }

    /// Saves and shows the one record. It is shown even if it cannot be saved.
    fn conclude(mut self, record: &Record, json: bool, out: &mut impl Write) -> Outcome<Exit> {
        self.session.meter().clear();
        if let (Some(path), None) = (&self.asked.proof, record.answer().usage().proof()) {
            warn(format_args!(
                "no solver proved it impossible, so {} was not written",
                path.display()
            ));
        }
        let text =
            if json { Ok(format!("{record}\n")) } else { report::answered(&self.instance, record) };
        let saved = self.keep(record, "").and(self.save());
        let shown = out.write_all(text?.as_bytes()).and_then(|()| out.flush());
        saved?;
        Ok(shown.map(|()| Exit::of(record))?)
    }

    fn keep(&mut self, record: &Record, label: &str) -> Result<()> {
        if let Some((_, records)) = &mut self.saved {
            records.push_str(&format!("{record}\n"));
        }
        self.album.as_mut().map_or(Ok(()), |album| album.add(&self.instance, record, label))
    }

    fn save(self) -> Result<()> {
        let records = self.saved.filter(|(_, records)| !records.is_empty());
        let saved = records.map_or(Ok(()), |(file, records)| file.save(records.as_bytes()));
        saved.and(self.album.map_or(Ok(()), Album::save))
    }
}
