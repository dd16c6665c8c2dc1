/* Adds up the squares of 1 to 20, and counts the odd ones. */

int total;
unsigned char odd;
int squares[4];

int square(int n)
{
    int result = 0;
    int i;
    for (i = 0; i < n; i++) {
        result += n;
    }
    return result;
}

void add(int n)
{
    total += square(n);
    if (n & 1) {
        odd++;
    }
    if (n > 100) {
        total = -1;
    }
}

int main(void)
{
    int n;
    for (n = 1; n <= 20; n++) {
        add(n);
    }
    return total;
}
