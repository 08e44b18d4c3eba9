/* What the driver needs from a subject solver. */
#ifndef SUBJECT_H
#define SUBJECT_H

/* Clears all state, then reads one case as `encode` in cases.py wrote it. */
void load(const unsigned char *input);

/* The judge's answer to the loaded case. */
int solve(void);

#endif
