// Telling a command that holds a password from prose that only starts with the same word.

const VERB = /^[+@]?(passw(or)?d|newpassword|pcreate|account|co(nn?|nnect)?|login|cr(eate)?|email)\b/;
/** A word of a name. Prose such as "Create a diversion" has one of these small words, and a name has none. */
const NAME = String.raw`(?!(a|an|the|some|my|your|his|her|its|our|their|to|with|of|for|and|in|on)\s)\S+`;
const FORMS = [
  String.raw`(passw(or)?d|newpassword|pcreate|email)\b[^\n.!?]{0,80}=`,
  String.raw`(passw(or)?d|newpassword|pcreate)\s+(\S+\s+)?\S{8,}(\s+\S+)?$`,
  String.raw`(passw(or)?d|newpassword|pcreate|email)\s+\S+\s*=`,
  String.raw`email\s+\S+@\S+\s+\S`,
  String.raw`account/\w+\b.*=`,
  String.raw`(co(nn?|nnect)?|login|cr(eate)?)\s+(["“].+["”]\s+\S.*|(${NAME}\s+){1,3}(\S{8,}|["“].+))$`,
];
const FORM = new RegExp(`^[+@]?(${FORMS.join("|")})`, "i");
const LONGEST = 600;

/**
 * Whether some text has the form of such a command, whichever way of writing is chosen.
 * @param {string} text
 */
export const holdsPassword = (text) => text.length <= LONGEST && FORM.test(text.trim());

/**
 * Whether a line that is sent as a command may hold one, even if it is mistyped.
 * @param {string} command
 */
export const mayHoldPassword = (command) => VERB.test(command) || holdsPassword(command);
