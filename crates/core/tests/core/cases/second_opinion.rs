//! Judges a case from its printed JSON with a SAT solver. It shares no code with the generator.
//! The benchmark uses this file too.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use serde_json::Value;

pub struct Judge<'a> {
    case: &'a Value,
    solver: BasicSolver,
    /// By suspect, hour and room.
    at: Vec<Vec<Vec<Lit>>>,
    culprit: Vec<Lit>,
    hour: Vec<Lit>,
    means: Vec<Lit>,
    /// Assuming one of these makes that clue true.
    is_true: Vec<Lit>,
    /// Assuming one of these makes that clue true unless the culprit says it.
    is_given: Vec<Lit>,
    /// Assuming this brings in the crime: the second and third rules.
    crime: Lit,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}

fn position(among: &Value, id: &Value) -> usize {
    list(among).iter().position(|each| each == id || each["id"] == *id).expect("a known id")
}

fn fresh(solver: &mut BasicSolver) -> Lit {
    Lit::new(solver.new_var_default(), true)
}

fn one_of(solver: &mut BasicSolver, count: usize) -> Vec<Lit> {
    let choices: Vec<_> = (0..count).map(|_| fresh(solver)).collect();
    solver.add_clause_reuse(&mut choices.clone());
    for (nth, &choice) in choices.iter().enumerate() {
        for &other in &choices[..nth] {
            solver.add_clause_reuse(&mut vec![!choice, !other]);
        }
    }
    choices
}

impl<'a> Judge<'a> {
    pub fn new(case: &'a Value) -> Self {
        let [suspects, rooms, means] =
            ["suspects", "rooms", "means"].map(|key| list(&case[key]).len());
        let (hours, mut solver) = (number(&case["hours"]), BasicSolver::default());
        let mut walk = |_| (0..hours).map(|_| one_of(&mut solver, rooms)).collect();
        let at = (0..suspects).map(&mut walk).collect();
        let [culprit, hour, means] =
            [suspects, hours, means].map(|count| one_of(&mut solver, count));
        let (crime, is_true, is_given) = (fresh(&mut solver), Vec::new(), Vec::new());
        let mut judge = Self { case, solver, at, culprit, hour, means, is_true, is_given, crime };
        judge.add_walking();
        judge.add_crime();
        for clue in list(&case["clues"]) {
            let [is_true, is_given] = [(); 2].map(|()| fresh(&mut judge.solver));
            for clause in judge.clauses(&clue["fact"]) {
                judge.add([!is_true].into_iter().chain(clause));
            }
            let liar = clue.get("by").map(|by| judge.culprit[position(&case["suspects"], by)]);
            judge.add([!is_given, is_true].into_iter().chain(liar));
            judge.is_true.push(is_true);
            judge.is_given.push(is_given);
        }
        judge
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut clause.into_iter().collect());
    }

    fn add_walking(&mut self) {
        let rooms = list(&self.case["rooms"]);
        for (from, here) in rooms.iter().enumerate() {
            let is_joined = |&to: &usize| {
                let mut doors = list(&self.case["doors"]).iter().map(list);
                to == from || doors.any(|door| door.contains(here) && door.contains(&rooms[to]))
            };
            let onward: Vec<_> = (0..rooms.len()).filter(is_joined).collect();
            for hours in self.at.clone().iter().flat_map(|walk| walk.windows(2)) {
                self.add(onward.iter().map(|&to| hours[1][to]).chain([!hours[0][from]]));
            }
        }
    }

    fn add_crime(&mut self) {
        let room = |id| position(&self.case["rooms"], id);
        let scene = room(&self.case["scene"]);
        let stores: Vec<_> = list(&self.case["means"]).iter().map(|it| room(&it["room"])).collect();
        let taken = one_of(&mut self.solver, self.hour.len());
        for hour in 0..self.hour.len() {
            self.add(
                [!self.crime, !self.hour[hour]].into_iter().chain(taken[..hour].iter().copied()),
            );
            for who in 0..self.at.len() {
                for other in 0..self.at.len() {
                    let is_there = |room: usize| self.at[other][hour][room] ^ (other != who);
                    let unless = [!self.crime, !self.culprit[who]];
                    let means = stores.iter().zip(&self.means);
                    let mut clauses = vec![vec![!self.hour[hour], is_there(scene)]];
                    clauses.extend(
                        means.map(|(&room, &used)| vec![!used, !taken[hour], is_there(room)]),
                    );
                    for clause in clauses {
                        self.add(clause.into_iter().chain(unless));
                    }
                }
            }
        }
    }

    fn clauses(&self, fact: &Value) -> Vec<Vec<Lit>> {
        let (case, everyone) = (self.case, 0..self.at.len());
        let walk = |field: &str| &self.at[position(&case["suspects"], &fact[field])];
        let (room, hour) = (|| position(&case["rooms"], &fact["room"]), || number(&fact["hour"]));
        let has_trait =
            |&who: &usize| list(&case["suspects"][who]["traits"]).contains(&fact["trait"]);
        let rooms = 0..list(&case["rooms"]).len();
        match fact["is"].as_str().expect("a kind of fact") {
            "at" => vec![vec![walk("who")[hour()][room()]]],
            "not-at" => vec![vec![!walk("who")[hour()][room()]]],
            "with" => {
                rooms.map(|r| vec![!walk("who")[hour()][r], walk("whom")[hour()][r]]).collect()
            }
            "alone" => {
                let others = self.at.iter().filter(|other| *other != walk("who"));
                let pairs = others.flat_map(|other| rooms.clone().map(move |room| (other, room)));
                pairs
                    .map(|(other, room)| vec![!walk("who")[hour()][room], !other[hour()][room]])
                    .collect()
            }
            "visited" => vec![walk("who").iter().map(|rooms| rooms[room()]).collect()],
            "never" => walk("who").iter().map(|rooms| vec![!rooms[room()]]).collect(),
            "count" => {
                // Forbids each company of any other size.
                let is_wrong =
                    |company: &u32| company.count_ones() as usize != number(&fact["count"]);
                let differs = |company: u32, who: usize| {
                    self.at[who][hour()][room()] ^ (company >> who & 1 == 1)
                };
                let wrong = (0..1 << self.at.len()).filter(is_wrong);
                wrong
                    .map(|company| everyone.clone().map(|who| differs(company, who)).collect())
                    .collect()
            }
            "glimpse" => {
                vec![everyone.filter(has_trait).map(|who| self.at[who][hour()][room()]).collect()]
            }
            "culprit-has" => {
                vec![everyone.filter(has_trait).map(|who| self.culprit[who]).collect()]
            }
            "between" => vec![self.hour[number(&fact["from"])..=number(&fact["to"])].to_vec()],
            "not-means" => vec![vec![!self.means[position(&case["means"], &fact["means"])]]],
            other => panic!("no fact is {other}"),
        }
    }

    fn is_possible(&mut self, assumptions: &[Lit]) -> bool {
        self.solver.solve_limited(assumptions) == lbool::TRUE
    }

    /// The positions of the culprits, hours and means that the clues which `has` accepts allow.
    pub fn possible(&mut self, has: impl Fn(usize) -> bool) -> [Vec<usize>; 3] {
        let given = self.is_given.iter().enumerate().filter(|&(at, _)| has(at));
        let given: Vec<_> = given.map(|(_, &is_given)| is_given).chain([self.crime]).collect();
        [self.culprit.clone(), self.hour.clone(), self.means.clone()].map(|choices| {
            (0..choices.len())
                .filter(|&at| self.is_possible(&[&given[..], &[choices[at]]].concat()))
                .collect()
        })
    }

    /// The stated answer, as positions.
    pub fn answer(&self) -> [usize; 3] {
        let (case, answer) = (self.case, &self.case["answer"]);
        let culprit = position(&case["suspects"], &answer["culprit"]);
        [culprit, number(&answer["hour"]), position(&case["means"], &answer["means"])]
    }

    /// The first way in which the case is unfair, if there is one.
    pub fn fault(&mut self) -> Option<&'static str> {
        let (answer, clues) = (self.answer(), list(&self.case["clues"]));
        let is_true = self.is_true.clone();
        let pairs =
            (0..clues.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let contradictions: Vec<_> =
            pairs.filter(|pair| !self.is_possible(&pair.map(|at| is_true[at]))).collect();
        if self.possible(|_| true) != answer.map(|only| vec![only]) {
            Some("its answer is not the only one")
        } else if Value::from_iter(contradictions.concat()) != self.case["contradiction"] {
            Some("its contradiction is not the only one")
        } else if (0..clues.len()).any(|clue| {
            !self.is_possible(&[self.crime, self.is_given[clue], !self.culprit[answer[0]]])
        }) {
            Some("one clue names the culprit")
        } else {
            None
        }
    }
}
